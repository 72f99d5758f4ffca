<h1>Carrel</h1>
